/**
 * The module that anywidget sends with every component, so it is tiny. It fetches the bundle from
 * the kernel's one assets widget, runs it once per page, and hands over.
 */
import type { AnyModel, RenderProps } from "@anywidget/types";
import { type Program, runProgram } from "./program";

const page = globalThis as { strepPrograms?: Map<string, Promise<Program>> };

function programOf(assets: AnyModel): Promise<Program> {
  page.strepPrograms ??= new Map();
  const digest = assets.get("digest");
  const program = page.strepPrograms.get(digest) ?? runProgram(assets.get("program"));
  page.strepPrograms.set(digest, program);
  return program;
}

async function render({ model, el, host, signal }: RenderProps): Promise<void> {
  try {
    const wire = await host.getModel(model.get("_wire"));
    const program = await programOf(await host.getModel(wire.get("assets")));
    if (signal.aborted) return;
    const session = program.connect(model.get("_wire"), wire, program.templates, signal);
    program.mount(el, model.get("_kind"), session, signal, model.get("_marker"));
  } catch (error) {
    el.textContent = `This view could not be drawn (${error}). Run its cell again.`;
    el.setAttribute("role", "alert");
    throw error;
  }
}

export default { render };
