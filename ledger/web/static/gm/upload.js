// Files from the GM's computer, or pasted text. Either goes to the server as bytes.

import { html } from "../html.js";
import { Labelled } from "../kit/parts.js";

// Files that are chosen together are sent together, since one may refer to another. See `uploads_of`.
const packed = (files) => new Blob([`${JSON.stringify(files.map(({ name, size }) => [name, size]))}\n`, ...files]);

export const pasted = (name, text) => packed([new File([text], name)]);

// `read` is given the files, ready to send.
export function Upload({ what, read, text, setText, multiple = false }) {
  async function chosen({ target }) {
    if (target.files.length) await read(packed([...target.files]));
    target.value = ""; // So that the same file, once mended, can be chosen again.
  }
  return html`
    <div class="fields">
      <${Labelled} label="Upload ${what}" wide><input type="file" multiple=${multiple} onChange=${chosen} /><//>
      <${Labelled} label="Or paste ${what}" wide>
        <textarea rows="6" value=${text} spellcheck=${false} onInput=${(event) => setText(event.target.value)} />
      <//>
    </div>`;
}
