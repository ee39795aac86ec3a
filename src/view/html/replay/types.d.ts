// The data that `mod.rs` writes into the page. A cell is its index, row by row.

export interface Replay {
  title: string;
  result: string;
  board: { rows: number; cols: number } | null;
  players: Player[];
  terrains: Terrain[];
  variables: Variable[];
  rules: Rule[];
  /** The first is the start. An error that stopped the match is one more step, with no changes. */
  steps: Step[];
}

export interface Player {
  name: string;
  agent: string | null;
  mark: string;
  colour: string;
  /** How the match ended for this player, or nothing. */
  fate: string;
}

export interface Terrain {
  name: string;
  characters: string[];
  cells: number[];
  /** Whether no rule reads it after the start. */
  isOnlyForStart: boolean;
}

export interface Variable {
  name: string;
  extent: "stat" | "var" | "layer";
  type: string;
  isFixed: boolean;
  min: number | null;
  max: number | null;
}

export interface Rule {
  file: string;
  line: number;
  text: string;
}

export interface Step {
  heading: string;
  /** The seats that have lost. */
  out: number[];
  /** A variable, the seat or cell that it is for, and its new value. For a set: the cells that come or go. */
  changes: [number, number, Plain | number[]][];
  parts: Part[];
  /** A stat, a seat that went out in this step, and the cells that the rules then took from that stat. */
  remains?: [number, number, number[]][];
}

/** What one player, hook or judgement did. A rule is an index into `rules`. */
export interface Part {
  seat: number | null;
  label: string;
  rule: number | null;
  /** The cells of the areas that the action tested. */
  tested?: number[];
  /** The cells that a `when` looked at as it refused the action. */
  refusedAt?: number[];
  lines: Line[];
}

/** A text, its rule, and whether it tells of a result or an error. */
export type Line = [string, number | null, true?];

/** A number, a cell, `null` for nowhere, or any other value as text. */
export type Plain = number | string | null;

/** Something on the board that the legend can hide. */
export interface Figure {
  name: string;
  isShown: boolean;
  /** Its look on a board of one cell. */
  sample(): SVGElement[];
  draw(): SVGElement[];
}
