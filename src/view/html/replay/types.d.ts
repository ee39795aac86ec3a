// The data that `mod.rs` writes into the page. A cell is its index, row by row.

export interface Replay {
  title: string;
  result: string;
  board: BoardSetting | null;
  players: Player[];
  scene: Scene;
  variables: Variable[];
  rules: Rule[];
  /** The first is the start. An error that stopped the match is one more step, with no changes. */
  steps: Step[];
}

export interface BoardSetting {
  isHex: boolean;
  rowLabels: string[];
  columnLabels: string[];
  /** Whether a cell is named by its column's label and its row's, as in `e2`. */
  hasCoordinates: boolean;
}

export interface Player {
  name: string;
  team: string | null;
  agent: string | null;
  look: Look;
  /** How the match ended for this player, or nothing. */
  fate: string;
}

export interface Variable {
  name: string;
  type: string;
  isPerSeat: boolean;
  isTable: boolean;
  /** What a panel lists: a table's keys, or the one value, or nothing. */
  entries: Entry[];
  /** In a long table, the text of the values that a panel leaves out. */
  omitted: string | null;
}

export interface Entry {
  name: string;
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
  /** A variable, an index among its values, and its new value. For a set: the cells that come or go. */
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

/** A number, a cell, `null` for nowhere or nothing, or any other value as text. */
export type Plain = number | string | null;

// What is drawn on the board. `view/scene/mod.rs` explains each field.

export interface Scene {
  ground: "cells" | "plain" | "checkered" | "lines";
  groundColour: string | null;
  /** Lowest first. */
  figures: Figure[];
}

export type Figure = { name: string; isShown: boolean } & (
  | { form: "floor" }
  | { form: "terrain"; cells: number[]; look: Look; isTinted: boolean }
  | { form: "zone"; cells: number[]; look: Look }
  | { form: "border"; edge: Edge; colour: string }
  | Numbers
  | Counters
  | CellSet
  | Members
  | Token
);

export interface Numbers {
  form: "numbers";
  variable: number;
  colours: [string, string];
  isTiled: boolean;
}

export interface Counters {
  form: "counters";
  variable: number;
  holes: [number, string][];
  look: Look;
}

export interface CellSet {
  form: "set";
  place: Place;
  seat: number | null;
  look: Look;
  beneath: number[];
  trailOf: Place | null;
}

export interface Members {
  form: "members";
  variable: number;
  owners: { place: Place; seat: number }[];
  members: { name: string; unowned: Look; owned: Look[] }[];
}

export interface Token {
  form: "token";
  place: Place;
  seat: number | null;
  look: Look;
  isSmall: boolean;
  notes: Note[];
}

export interface Note {
  place: Place;
  prefix: string | null;
  colour: string | null;
  marks: [string, string][];
}

export interface Place {
  variable: number;
  index: number;
}

export type Look = { colour: string } & (
  | { icon: "wall"; isColoured: boolean }
  | { icon: "shape"; shape: Shape; emblem: number | null }
  | { icon: "badge" | "symbol" | "picture" | "label"; text: string }
);

export type Shape = "disc" | "block" | "diamond" | "triangle" | "plus" | "cross" | "ring";
export type Edge = "top" | "bottom" | "left" | "right";

/** How the script draws a figure. */
export interface Drawing {
  /** Its looks on a board of one cell, for the legend. */
  samples: SVGElement[][];
  /** Its shapes at the timeline's present step. */
  draw(): SVGElement[];
}
