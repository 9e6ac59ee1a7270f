/** While a slider moves, the lesser panels let the scatter, the leaderboard and the label go first. */
import { batch, type Signal, signal } from "@preact/signals-core";
import { Scope } from "../ui/scope";

/** They are this far behind at most. */
const LAG_MS = 100;
const motions = new WeakMap<object, Signal<boolean>>();

function motionOf(store: object): Signal<boolean> {
  const moving = motions.get(store) ?? signal(false);
  motions.set(store, moving);
  return moving;
}

export function whileMoving(store: object, change: () => void): void {
  const moving = motionOf(store);
  if (!moving.peek()) {
    setTimeout(() => {
      moving.value = false;
    }, LAG_MS);
  }
  batch(() => {
    moving.value = true;
    change();
  });
}

/** The scope of a panel that follows a slider a moment later. */
export class Lagging extends Scope {
  constructor(
    private readonly store: object,
    { signal, fail }: Pick<Scope, "signal" | "fail">,
  ) {
    super(signal, fail);
  }

  protected override until(signal: AbortSignal): Scope {
    return new Lagging(this.store, { signal, fail: this.fail });
  }

  override watch(update: () => void): void {
    super.watch(() => {
      if (!motionOf(this.store).value) update();
    });
  }
}
