/** The HTML report, with the settings and the selection that are on screen. */
import { namedSettings } from "../store/settings-file";
import type { Store } from "../store/store";
import { DECLARED, type Declared } from "../wire/declared";

function base64({ buffer, byteOffset, byteLength }: Int32Array): string {
  const bytes = new Uint8Array(buffer, byteOffset, byteLength);
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** A report copies its own page. See `widgets/report_page.py`. */
function copied(store: Store, overview: boolean): string {
  const page = document.documentElement.cloneNode(true) as HTMLElement;
  const data = page.querySelector("#strep-data") as Element;
  const stored = JSON.parse(data.textContent);
  for (const [name, value] of Object.entries(namedSettings(store))) {
    if (DECLARED[name as keyof Declared]?.saved) stored.settings[name] = value;
  }
  Object.assign(stored.settings, { past_x: [stored.settings.x], past_y: [stored.settings.y] });
  Object.assign(stored.catalog, { opening: store.settings.weights.value, overview });
  stored.selection = base64(store.selection.value);
  data.textContent = JSON.stringify(stored).replaceAll("<", "\\u003c");
  page.querySelector("#strep-host")?.replaceChildren("This report needs JavaScript.");
  return `<!doctype html>\n${page.outerHTML}\n`;
}

/** In a notebook the kernel writes it, since the page may lack rows and holds private columns. */
export const reportFile = async (store: Store, overview: boolean): Promise<string> =>
  store.catalog.value.live
    ? store.kernel.fetch(overview ? "overview" : "report")
    : copied(store, overview);
