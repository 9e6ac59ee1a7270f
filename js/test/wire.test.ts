import { expect, test } from "vitest";
import { bytesOf } from "../src/wire/bytes";
import { Kernel } from "../src/wire/kernel";

test("bytes are the same in whichever shape a host delivers them", () => {
  const bytes = Uint8Array.of(9, 1, 2, 255);
  const viaJson = (value: unknown) => JSON.parse(JSON.stringify(value));
  const own = bytes.slice(1);
  const shapes = [new DataView(bytes.buffer, 1), own, own.buffer, [...own], "AQL/", viaJson(own)];
  for (const shape of [...shapes, viaJson(Buffer.from(own))]) {
    expect([...bytesOf(shape)]).toEqual([1, 2, 255]);
  }
});

test("a kernel that cannot be reached is gone, and no request waits for it", async () => {
  const kernel = new Kernel();
  let broken = false;
  kernel.link(() => {
    if (broken) throw new Error("Cannot send");
  });
  expect(kernel.presence.value).toBe("asked");
  kernel.hear({ kind: "status", edition: 1, error: "" });
  expect(kernel.presence.value).toBe("live");
  broken = true;
  await expect(kernel.fetch("report")).rejects.toThrow("Python is gone");
  expect(kernel.presence.value).toBe("gone");
});
