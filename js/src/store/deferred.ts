/** Heavy work kept off the slider's path. */
import { computed, type ReadonlySignal, signal, untracked } from "@preact/signals-core";
import { finish, type Work } from "../analysis/sampling";

export interface Plan<T> {
  /** Roughly how many cells the work visits. */
  cost: number;
  work: () => Work<T>;
}

const INSTANT_COST = 100_000;
const QUIET_MS = 120;
const SLICE_MS = 8;

function started<T>({ cost, work }: Plan<T>): { readonly value: T | undefined } {
  if (cost <= INSTANT_COST) return { value: untracked(() => finish(work())) };
  let timer: ReturnType<typeof setTimeout> | undefined;
  let running: Work<T> | null = work();
  const slice = () => {
    for (const end = performance.now() + SLICE_MS; running && performance.now() < end; ) {
      const step = running.next();
      if (step.done) {
        running = null;
        result.value = step.value;
      }
    }
    if (running) timer = setTimeout(slice);
  };
  const result = signal<T | undefined>(undefined, {
    watched: () => {
      timer = setTimeout(slice, QUIET_MS);
    },
    unwatched: () => clearTimeout(timer),
  });
  return result;
}

/**
 * The result of a plan, or undefined while it is worked out. Cheap work is done at once. The rest
 * starts after a pause, runs in slices, and is dropped when the plan changes or nothing shows it.
 */
export function deferred<T>(plan: () => Plan<T> | null): ReadonlySignal<T | undefined> {
  const job = computed(() => {
    const planned = plan();
    return planned && started(planned);
  });
  return computed(() => job.value?.value);
}

/** Like `computed`, but it keeps its last value while `equal` holds, so that nothing redraws. */
export function steady<T>(
  compute: () => T,
  equal: (a: T, b: T) => boolean = sameJson,
): ReadonlySignal<T> {
  let last: [T] | undefined;
  return computed(() => {
    const value = compute();
    if (!last || !equal(last[0], value)) last = [value];
    return last[0];
  });
}

export function sameItems<T>(a: ArrayLike<T>, b: ArrayLike<T>): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

export const sameJson = (a: unknown, b: unknown): boolean =>
  JSON.stringify(a) === JSON.stringify(b);
