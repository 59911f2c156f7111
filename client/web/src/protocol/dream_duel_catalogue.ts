// Written by `deno task types` from docs/schema/. Do not edit.

export interface Catalogue {
  ratings: string[];
  terrains: {
    [k: string]: Terrain;
  };
  powers: {
    [k: string]: Power;
  };
  places: {
    [k: string]: Place;
  };
  sparks: number;
  claims_to_win: number;
  max_clashes: number;
  /**
   * This and the next are left out of the first edition.
   */
  edition?: string;
  /**
   * Five, if it is left out.
   */
  hand_size?: number;
}
export interface Terrain {
  symbol: string;
  beats: string;
}
export interface Power {
  brief: string;
  text: string;
}
export interface Place {
  name: string;
  copies: number;
  terrain: string;
  power: string | null;
  ratings: {
    [k: string]: number;
  };
}
