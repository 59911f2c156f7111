/** The page's cryptography against the vectors that the Python one wrote. */

import assert from "node:assert/strict";
import type { Seal } from "@/protocol/frames.ts";
import { Chain, firstHead, isSigned, lockHash, type Post } from "@/sealed/chain.ts";
import { ascii, BadPost, hex, itemOf, readHex, sha256, split } from "@/sealed/encoding.ts";
import { hashToScalar, readPoint, readScalar, scalarBytes } from "@/sealed/group.ts";
import { parsePost } from "@/sealed/lines.ts";
import { type Choice, Player } from "@/sealed/player.ts";
import { POSITIONS } from "@/sealed/positions.ts";
import { DeckSecret, Secret } from "@/sealed/secret.ts";
import type { Seat } from "@/seats/ticket.ts";

const VECTORS = JSON.parse(
  Deno.readTextFileSync(new URL("../../../docs/sealed-vectors.json", import.meta.url)),
);
const SECRETS = VECTORS.secrets.map((secret: string) => new Secret(readHex(secret))) as [Secret, Secret];

Deno.test("the positions are the first valid points among their hashes", () => {
  const found: string[] = [];
  for (let number = 0; found.length < POSITIONS.length; number++) {
    try {
      found.push(readPoint(sha256(ascii(`duelhall point ${number}`))).toHex());
    } catch (error) {
      assert(error instanceof BadPost);
    }
  }
  assert.deepEqual(POSITIONS, found);
  assert.deepEqual(POSITIONS, VECTORS.positions);
});

Deno.test("a seat derives what the vectors have", () => {
  assert.equal(hex(scalarBytes(hashToScalar(ascii("abc")))), VECTORS.hash_of_abc);
  const derived = SECRETS.map((secret) => ({
    derived_from_sign: hex(secret.derive("sign")),
    public_key: hex(secret.publicKey),
    links: [0, 1].map((number) => hex(secret.link(number))),
    salts: [0, 1].map((number) => hex(secret.salt(number))),
    playing_order: secret.inPlayingOrder([0, 1, 2, 3].map((place) => `deck#${place}`)),
  }));
  assert.deepEqual(derived, VECTORS.seats);
  const { match, seat, salt, action, hash } = VECTORS.lock;
  assert.equal(hex(lockHash(readHex(match), seat, readHex(salt), action)), hash);
});

Deno.test("both halves of a deck are the vectors', and each reads the same card", () => {
  const { match, pile, size, slot, unused } = VECTORS.deck;
  const [held, picked] = SECRETS.map((secret) => new DeckSecret(secret, readHex(match), pile, size));
  assert(held && picked);
  const point = readPoint(itemOf(split(picked.pick(), size), slot));
  const [pickersShare, holdersShare] = [scalarBytes(picked.blind(slot)), held.holdersShare(point)];
  assert.deepEqual({
    ...{ match, pile, size, slot, unused },
    context: hex(held.context),
    holders_order: held.order,
    pickers_order: picked.order,
    fan: hex(held.fan()),
    pick: hex(picked.pick()),
    vouch_for_card_2: hex(held.vouch(2)),
    ring: hex(picked.ring(slot, unused)),
    pickers_share: hex(pickersShare),
    holders_share: hex(holdersShare),
    card: held.readAsHolder(point, pickersShare),
  }, VECTORS.deck);
  assert.equal(picked.readAsPicker(held.fan(), slot, holdersShare), VECTORS.deck.card);
  assert.equal(picked.readAsPicker(held.fan(), slot + 1, holdersShare), null);
  assert.throws(() => held.readAsHolder(point, scalarBytes(picked.blind(slot + 1))), BadPost);
  assert.throws(() => picked.ring(0, unused), BadPost);
});

const READERS = {
  points: (text: string) => readPoint(readHex(text)),
  scalars: (text: string) => readScalar(readHex(text)),
  texts: parsePost,
};

for (const [kind, read] of Object.entries(READERS)) {
  Deno.test(`every one of the refused ${kind} is refused`, () => {
    const refused = Object.entries<string>(VECTORS.refused[kind]);
    assert(refused.length > 5);
    for (const [name, text] of refused) assert.throws(() => read(text), BadPost, name);
  });
}

Deno.test("only the accepted signature is accepted", () => {
  const { key, head, accepted, refused } = VECTORS.refused.signatures;
  const check = (signature: unknown) => isSigned(readHex(key), readHex(head), signature as string);
  assert(check(accepted));
  assert.deepEqual(Object.keys(refused).filter((name) => check(refused[name])), []);
});

/** The vectors have no duties, but a post's first words name the one that it paid. */
function dutiesPaidBy(text: string): string[] {
  if (/^open /m.test(text)) return ["open"];
  return text.match(/^(hello|link|(fan|pick|ring|share) \S+|vouch \S+ \S+)/gm) ?? [];
}

Deno.test("the vectors' match is made again, post for post", () => {
  const { posts, decks, cards, first_head, match, last_head, code } = VECTORS.match;
  const chains = [0, 1].map(() => new Chain(firstHead(VECTORS.match)));
  const players = chains.map((chain, seat) => new Player(itemOf(SECRETS, seat), seat as Seat, chain));
  assert.equal(hex(firstHead(VECTORS.match)), first_head);
  const locks: Choice[][] = [[], []];
  const [given, shown] = [new Set<string>(), new Set<string>()];
  let pickersShares = 0;
  let seal!: Seal;
  for (const { seat, action, text, signature } of posts) {
    const [player, ownLocks] = [itemOf(players, seat), itemOf(locks, seat)];
    const wonders = { ...decks.wonders, used: decks.wonders.used.slice(0, pickersShares) };
    const yours = Object.keys(cards[seat]).filter((handle) =>
      given.has(`${1 - seat} ${handle}`) && !shown.has(handle)
    );
    const fixed = { rules: 1, after: 0, posts: [], owing: [], is_over: false };
    seal = { ...fixed, locks: [0, 0], duties: dutiesPaidBy(text), yours, decks: { wonders } };
    let made = action ? player.move(seal, [action, []]) : player.nextText(seal, ownLocks);
    if (text.startsWith("lock ")) {
      const wonder = action.replace("draft ", "");
      const needs = yours.some((handle) => cards[seat][handle] === wonder) ? [wonder] : [];
      ownLocks.push(
        itemOf(player.openChoices(seal, { id: 1, actions: [action], needs: { [action]: needs } }, []), 0),
      );
      made = player.lock([action, []]);
    }
    const post = player.sign(made ?? "");
    assert.deepEqual(post, [seat, text, signature]);
    for (const each of players) each.follow(post);
    for (const { handle } of parsePost(text)[0]) {
      given.add(`${seat} ${handle}`);
      if (given.has(`${1 - seat} ${handle}`)) shown.add(handle);
      if (seat !== wonders.holder) pickersShares++;
    }
  }
  for (const [seat, chain] of chains.entries()) {
    assert.deepEqual([hex(chain.match), hex(chain.head), chain.code], [match, last_head, code]);
    const read = Object.keys(cards[seat]).map((
      handle,
    ) => [handle, itemOf(players, seat).card(seal, handle)?.id]);
    assert.deepEqual(Object.fromEntries(read), cards[seat]);
  }
});

Deno.test("a post that is changed, moved or given to the other seat does not join the chain", () => {
  const posts: Post[] = VECTORS.match.posts.map((
    post: Record<string, unknown>,
  ) => [post.seat, post.text, post.signature]);
  const chain = new Chain(firstHead(VECTORS.match));
  const links = posts.flatMap(([, text], index) => text.startsWith("link ") ? index : []);
  posts.slice(0, links[0]).forEach((post) => chain.add(post));
  const [head, [seat, text, signature]] = [chain.head, itemOf(posts, itemOf(links, 0))];
  const changed = text.replace(/.$/, (digit) => digit === "0" ? "1" : "0");
  const faulty = [[seat, changed, signature], [1 - seat, text, signature], posts[itemOf(links, 1)], posts[0]];
  for (const post of faulty) assert.throws(() => chain.add(post as Post), BadPost);
  assert.equal(chain.head, head);
  const otherOptions = new Chain(firstHead({ ...VECTORS.match, options: { draft: "preset" } }));
  assert.throws(() => otherOptions.add(itemOf(posts, 0)), BadPost);
});
