export function Legend() {
  return (
    <p>
      This game has no board of its own here, so the page lists what you know of the position, and every move
      that you can make. Choose a move, then Play. A long list has a box for searching it.
    </p>
  );
}
