/**
 * The points that stand for a deck's positions.
 *
 * `X[i]` is the `i`th valid point among the hashes of "duelhall point 0", "duelhall point 1" and so on.
 */

import { itemOf, range, readHex } from "./encoding.ts";
import { decoded, type Point } from "./group.ts";

export const POSITIONS = [
  "47836d01e95f0c314eaf12dbbd4128047f65e88d952903344e9260a1b899c745",
  "5674e7214ed72880e4fd229060e21478d83eef4471185448f8cfca916e99877f",
  "775ad87ba71aa4106a0c6fac6740ff1c9149ef36129b5c51642ede6c60e057f4",
  "1623d6aed1725954f073178f43671e0686ee6d46344108470804fca7458d63f2",
  "4eed1b2d902405474be605b9f64bdfd9d09b0ff862b27c45052f0c732509978a",
  "b086f53e3c7419ffb77c86b7014450737c3bf431ca761b8b81173a501ea89f93",
  "8597ce902504874ae2b3509fae7c107febb4f18a6cc0acacc902d6b17541e9ab",
  "28e2b2d54f0b940fc06d5882864a71502b26db60ddbbaa641e9c4a339cfca8dc",
  "472b4a53ee3e44f96650f06f8d3bf1cf4802ab3f9a8017ffbc7630a8d3e01963",
  "5c864a598512234310e91d250cb8fa8db5668bdfbfc6c480b2843ff21c548598",
  "d3dd4d882b8e096b03204561f0e9d290b32b63729a900501522c772f875ec8b7",
  "bb5ef1d4d52239ded86636ab36242413663fe25a173ee55b17b096673358f51f",
  "21ce15aa444668685dfa9dee3ed900d0c5bdf697ca8141f1f7a356679576dfd3",
  "2c7bd276f986c72214ed81d8af2158dffa77c5cf2c53298e630bf6376479fffc",
  "6825fa66ab70de8645fd62f0eeb3f692fdfbe0a1bb9e4d868032ffa28c3b6519",
  "862be6a533ab24ea2e91cbc0220459f4f44cc119c153b49e36c4ae3160f4a6eb",
  "c0ebb45e006baba7d134e3313f6f431957e03ba45fe767c0d9df639d30c447c1",
  "e7000b5e04c3f8ec7dffaaf9cf0e0c87de9d185af3a9caed23a4406f12b3252d",
  "aaa137674a8de672e40848c1b54a9a7e07de4f77e50451e153dc06e9bfc69e75",
  "031ecb39a202e90afd1ad1b246e10a32b650df99cc48a6a22919a4a89632a447",
  "ad20f662f6ddaa2d2096be2be6e294e3b8e06a0a771e6b628b8241089a46faac",
  "32d4f168148b910794c3015106c284ada3680b3850c4e2df7d168daf62cc5e0c",
  "a1f90d490ba5ef01fd72c25b67fd490ee5ca69b68d0a53fa0e92d826a9413dec",
  "209fb2cd62d9749a70b37c6f986bf59544ca9b61b6c7dcd6860004e4d7f89510",
  "f65937f17937c1a2a1b344579cd81db959faa95dd06fb5e04a306e60bba2aaae",
  "03307e558f0af8b23ab703efde3ba1f1a019502b643f7e65991c097f8a5c245e",
  "cafa1320dcbc13bedbebd1ee2b112f3d857e6394b4daf606967417530573d3d8",
  "34b2198305b69c2824a08f287c190c0a44e4e3a8bad77088f12eef3920f3ff51",
  "5b4e2df801ecb4bb9479593024ea71d01aac0918d1620e0eb9c1d36b156d688d",
  "49f8757d2f38c5c0aee207131baff62a4840df2f3c4664d00e7b28dda1ee8522",
  "6d89e62e46f1b23ace711b1590e47f618e5711ddf7e5850746e85879ed20202b",
  "74bbcd0cbaf81a9f12f008ac3daab4e384b1db58760134dbf9d3ae43101949a4",
  "deef871dd9aa357c341f308c69ee11c350325a2b6d24610a5b1d9fbbdfae6a22",
  "82f9e553a7345cf0c43413733487c93dd9df2ad625d862fa3d4e28578013f664",
  "dad70cc8539cbacf84b3140693a0abfe6bdc14fc3413bbcc4c92f555c10bfb37",
  "5ebc8898d560428eeb1c8aacfdb6d89a7185f1087857d24649e9bed756af9350",
  "e37cb42996d9eb78b4e1d95c46fe8df4d49eb9206b392a332b36249ee4b515b0",
  "145b996fb886a95fc702d924c7347f117f1a472308057f4ec7a1603df5cda560",
  "8b5ee6dd769d5b3f72ebf9f98c58c1ed070f6deb7986341079efc38580c8d4f4",
  "4bb6b07736e80f015310459a8220d89857930d017225a231af57cc27e482eda3",
  "8d2145e5049afdf6755a55fc8144a117502d4bd4b43dea69e877249a6f1e1ae7",
  "c3d74f9a9882a6ba939c7c06c9759571a02bc967f00e4d859c8432a1766357bb",
  "3486ba5420ce5899bfb9b47905a3e95ed3e200b81d089264daa1f211fe9555d6",
  "f1ff3b6be681ac97f572700e249d86918c90bba91a05e9136802a7f078750313",
  "a7edee08e032b59f4ee11db9819bf2a852d9cd5ae613fac70fd53d244bf1b3e1",
  "ecc512a4052368af034692598702a60b91fa7d71fd9ce97014d90ecde76cc01f",
  "e59a0e7365298d66c6523f54c60cd15648d34c011f6c5c7b404ea892b18d10da",
  "dd875c788e128fdb364a4edf0235c0f3a3b2ab6843d2a726b25fde79f63c040a",
];

/** A table of this width costs three multiplications to make, and each later one costs a fifth. */
const TABLE_BITS = 4;

const points: Point[] = [];
const tabled = new Set<number>();

export function X(position: number): Point {
  return points[position] ??= decoded(readHex(itemOf(POSITIONS, position))) as Point;
}

export function firstPoints(count: number): Point[] {
  return range(count).map(X);
}

/** For positions that are about to be multiplied many times, as those of a ring are. */
export function makeTables(positions: readonly number[]): void {
  for (const position of positions.filter((each) => !tabled.has(each))) {
    X(position).precompute(TABLE_BITS, false);
    tabled.add(position);
  }
}
