// The server that ./run web ends with.
import assert from "node:assert/strict";
import {spawn, spawnSync} from "node:child_process";
import {once} from "node:events";
import {readFileSync} from "node:fs";
import path from "node:path";
import {createInterface} from "node:readline";
import {test} from "node:test";

const site = path.join(process.env.PUSHBACK_BUILD, "web");
const command = port => ["python3", [path.join(import.meta.dirname, "../../app/package/browser/serve.py"), site, "--port", port]];

test("the site is served on the loopback address, and a port in use is named", async t => {
  const server = spawn(...command("0"));
  t.after(() => server.kill());
  const [line] = await once(createInterface(server.stdout), "line");
  const address = new URL(line.match(/http:\S+/)[0]);
  assert.equal(address.hostname, "127.0.0.1");
  assert.equal(await (await fetch(address)).text(), readFileSync(path.join(site, "index.html"), "utf8"));

  const second = spawnSync(...command(address.port), {encoding: "utf8"});
  assert.equal(second.status, 2);
  assert.match(second.stderr, new RegExp(`Port ${address.port} cannot be used`));
});
