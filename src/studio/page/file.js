// An open file, and how its text stands to the one on disk.

import { makeEditor, replaceText } from "./editor.js";
import { ask, tell } from "./socket.js";

/** @import { Opened } from "./types.d.ts" */

export class OpenFile {
  /**
   * @param {Opened} opened
   * @param {() => void} onChange
   */
  constructor({ uri, name, isShipped, text, draft }, onChange) {
    this.uri = uri;
    this.name = name;
    this.isShipped = isShipped;
    this.onChange = onChange;
    /** The saved text that the editor's text began from. */
    this.base = draft ? draft.base : text;
    /** @type {string | null} What is on disk, while that and the editor's text both differ from `base`. */
    this.conflict = null;
    this.isMissing = false;
    this.view = makeEditor(this, draft?.text ?? text ?? "", () => this.#report());
    this.followDisk(text);
  }

  get text() {
    return this.view.state.doc.toString();
  }

  get isUnsaved() {
    return this.isMissing || this.text !== this.base;
  }

  /** @param {string | null} onDisk */
  followDisk(onDisk) {
    this.isMissing = onDisk === null;
    this.conflict = null;
    if (onDisk === this.text) {
      this.base = onDisk;
    } else if (onDisk !== null && this.text === this.base) {
      this.base = onDisk;
      replaceText(this.view, onDisk);
    } else if (onDisk !== this.base) {
      this.conflict = onDisk;
    }
    this.#report();
  }

  /** Gives false, and writes nothing, if the file on disk has changes that the editor lacks. */
  async save() {
    const { uri, text, base } = this;
    const onDisk = await ask("save", { uri, text, base });
    if (onDisk === text) this.base = text;
    this.followDisk(onDisk);
    return onDisk === text;
  }

  /**
   * Settles a conflict. The text that is not chosen is saved as another file, whose URI this gives.
   * @param {"mine" | "disk"} chosen
   */
  async choose(chosen) {
    const { uri, text, conflict } = this;
    if (conflict === null) return null;
    const other = chosen === "mine" ? { label: "from disk", text: conflict } : { label: "from studio", text };
    const copy = await ask("saveCopy", { uri, ...other });
    this.base = conflict;
    if (chosen === "disk") replaceText(this.view, conflict);
    await this.save();
    return copy;
  }

  #report() {
    const base = this.isMissing ? null : this.base;
    if (!this.isShipped) tell("edit", { uri: this.uri, text: this.text, base });
    this.onChange();
  }
}
