// What the page and the server say to each other. `../protocol.rs` explains each request.

import type { Replay, Rule, Step } from "../../view/html/replay/types.d.ts";

/** Each request's fields, and its answer. */
export interface Requests {
  lsp: [{ message: unknown }, null];
  list: [object, { own: Listed[]; omitted: number; shipped: Listed[] }];
  open: [{ uri: string }, Opened];
  edit: [{ uri: string; text: string; base: string | null }, null];
  close: [{ uri: string }, null];
  /** The answer is what the file holds afterwards. */
  save: [{ uri: string; text: string; base: string | null }, string];
  saveCopy: [{ uri: string; label: string; text: string }, string];
  createVariant: [{ uri: string; title: string }, string];
  select: [{ uri: string; record: MatchRecord }, null];
  tune: [{ settings: Record<string, string> }, null];
  writeValue: [{ name: string; value: string }, string];
  balance: [{ agent: string }, null];
  start: [{ record: MatchRecord }, null];
  seats: [{ agents: (string | null)[] }, null];
  act: [{ turn: number; action: number }, null];
  undo: [object, null];
  playFrom: [{ step: number }, null];
  explain: [{ question: Question }, Answer | null];
  hint: [object, Answer | null];
  keep: [{ keepsake: { as: "test" | "script"; title: string } | { as: "replay" } }, string];
}

export interface Events {
  hello: { folder: string; opening: string | null; opponents: Opponent[] };
  lsp: unknown;
  failure: Failure;
  /** Another program has changed an open file, or deleted it. */
  disk: { uri: string; text: string | null };
  rules: { uri: string; game?: Game; error?: Failure };
  /** There are no results while the file has errors. */
  tests: { uri: string; results: TestResult[] | null };
  /** It is `null` until the selected game has loaded. */
  match: MatchUpdate | { error: Failure } | null;
  /** With neither field, the figures have been begun again. */
  balance: { figures?: Figures; error?: Failure };
}

export interface Failure {
  message: string;
  help: string | null;
  file: string | null;
  line: number | null;
}

export interface Opponent {
  agent: string;
  label: string;
}

export interface Listed {
  uri: string;
  name: string;
  title: string | null;
  summary: string;
  isScript: boolean;
  hasDraft: boolean;
}

export interface Opened {
  uri: string;
  name: string;
  isShipped: boolean;
  text: string | null;
  draft: { text: string; base: string | null } | null;
}

export interface Game {
  title: string;
  /** The game's own file, and then its ancestors. */
  files: { name: string; uri: string }[];
  controls: Control[];
  tuningError: Failure | null;
}

export interface Control {
  name: string;
  type: string;
  /** The value in the file, and the one that is being tried. */
  written: string;
  value: string;
  choices: string[];
}

export interface TestResult {
  title: string;
  failure: Failure | null;
}

export interface Figures {
  games: number;
  plannedGames: number;
  results: { label: string; colour: string; share: number; interval: [number, number] }[];
  isUneven: boolean | null;
  meanSteps: number;
  scores: [string, number][];
  actions: [string, number][];
}

export interface MatchRecord {
  seed?: number;
  test?: string | null;
  followsTest?: boolean;
  steps?: Record<string, string>[];
}

export interface MatchUpdate {
  record: MatchRecord;
  turn: number;
  /** `replay` holds the steps from this one on. */
  firstStep: number;
  replay: Replay;
  difference: { step: number; lines: string[] } | null;
  stop: Failure | null;
  failingStep: number | null;
  isOver: boolean;
  /** Whether the built-in agents wait to be told to play on. */
  isHalted: boolean;
  canUndo: boolean;
  prompt: Prompt | null;
}

export interface Prompt {
  seat: number;
  planned: string[];
  /** In the round, counting the one that is being chosen for. */
  stepsLeft: number;
  /** What the planned actions would change, if nobody else acted. */
  forecast: Step["changes"] | null;
  rows: Row[];
  actions: Action[];
  omitted: number;
}

export interface Row {
  index: number;
  name: string;
  parameters: { name: string; type: string }[];
  cost: string;
}

export interface Action {
  number: number;
  row: number;
  name: string;
  values: string[];
  /** The cell to click for each value. An action without values has one entry too. */
  cells: (number | null)[];
  ways: [number, number][];
}

export interface Question {
  number?: number;
  row?: number;
  values?: string[];
  cell?: number;
  way?: [number, number];
}

export interface Answer {
  name: string;
  lines: string[];
  cells: number[];
  refusedBy?: Rule;
  /** The number of a refused action, if it may be chosen all the same. */
  anyway?: number | null;
}

// The parts of the language server's protocol that the page reads itself.

export interface Position {
  line: number;
  character: number;
}

export interface TextEdit {
  range: { start: Position; end: Position };
  newText: string;
}

export interface WorkspaceEdit {
  changes: Record<string, TextEdit[]>;
}

export interface ServerDiagnostic {
  range: TextEdit["range"];
  severity: number;
  message: string;
}

export interface CodeAction {
  title: string;
  diagnostics: ServerDiagnostic[];
  edit: WorkspaceEdit;
}
