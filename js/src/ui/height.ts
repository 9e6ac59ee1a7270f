/** Text above the sliders never shrinks at one width, or they would jump while they are dragged. */
import type { Scope } from "./scope";

/** The height is let go when `subject` reads something new, such as another dataset. */
export function keepHeight(element: HTMLElement, scope: Scope, subject: () => unknown): void {
  const size = scope.sizeOf(element);
  let settled = 0;
  scope.watch(() => {
    subject();
    element.style.minHeight = "";
  });
  scope.watch(() => {
    const { width, height } = size.value;
    const kept = settled === 0 || width === settled;
    settled = width;
    requestAnimationFrame(() => {
      element.style.minHeight = kept && height ? `${element.offsetHeight}px` : "";
    });
  });
}
