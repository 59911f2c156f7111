"""What the plain and the full-screen front end share. Nothing here prints or imports Textual.

- What the command line hands to a front end: `front_end`, `context`, `modes`, `menu` and `form`.
- A match's terms: `terms`, `options`, `clocks`, `guest_terms` and `rematch`.
- Following a live match: `notices`, `pacing`, `waiting` and `hot_seat`, and its chat in `conversation` and
  `outbox`.
- What is said of a live match: `wording`, `deadlines`, `takebacks`, `protection` and `last_position`.
- Learning a game: `tips`, `reference`, `search` and `practice`.
- A recorded match: `replay`, `study` and `review`.
- Lists of matches: `saved_matches`, `turns` and `history`.
- The terminal itself: `tty`, `lookalikes`, `qr` and `departures`.
"""
