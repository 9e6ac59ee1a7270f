/** Which keys the notebook may have while the keyboard is in a view. */

/** Ctrl+S or Shift+Enter, but no plain key, nor what edits the text in a field. */
function isForHost({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent, typing: boolean) {
  if (typing && /^([acvxyz]|Arrow.*|Backspace|Delete|Home|End)$/i.test(key)) return false;
  return ctrlKey || metaKey || altKey || (shiftKey && key === "Enter") || /^F\d/.test(key);
}

export function shieldKeys(root: HTMLElement, signal: AbortSignal): void {
  const SUPPRESS = "data-lm-suppress-shortcuts";
  // JupyterLab may listen before the root does, so its attribute is set on the key's way down.
  const judge = (event: KeyboardEvent) => {
    const [target] = event.composedPath();
    const typing = target instanceof HTMLInputElement && target.selectionStart !== null;
    root.toggleAttribute(SUPPRESS, !isForHost(event, typing));
  };
  window.addEventListener("keydown", judge, { capture: true, signal });
  root.addEventListener("keydown", (event) => {
    if (root.hasAttribute(SUPPRESS) || event.defaultPrevented) event.stopPropagation();
  });
}
