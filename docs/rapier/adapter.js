// Rapier's KinematicCharacterController, for Pushback's method `link`. The protocol is in ../engines.md.
//   npm install --prefix docs/rapier
//   pushback run SCENE --set solver.method=link --link "node docs/rapier/adapter.js"
const readline = require("node:readline");
const R = require("@dimforge/rapier3d-compat");

// Node would spend seconds optimising Rapier in the background, for steps that are short already.
require("node:v8").setFlagsFromString("--no-wasm-dynamic-tiering --no-wasm-tier-up");

const vector = ([x, y, z]) => ({ x, y, z });
const rotation = ([x, y, z, w]) => ({ x, y, z, w });
const list = ({ x, y, z }) => [x, y, z];
const plus = (a, b) => [a[0] + b.x, a[1] + b.y, a[2] + b.z];

function shapeOf(it) {
  if (it.shape === "sphere") return new R.Ball(it.radius);
  if (it.shape === "capsule") return new R.Capsule(it.height / 2 - it.radius, it.radius);
  if (it.shape === "box") return new R.Cuboid(...it.size.map((length) => length / 2));
  if (it.shape === "hull") return new R.ConvexPolyhedron(new Float32Array(it.points.flat()), null);
  return new R.TriMesh(new Float32Array(it.vertices.flat()), new Uint32Array(it.triangles.flat()));
}

let world;
let character; // one collider stands for each mover in turn
let changed = true;
const colliders = new Map(); // by id
const movers = [];

function add(it) {
  const collider = world.createCollider(new R.ColliderDesc(shapeOf(it)));
  colliders.set(it.id, Object.assign(collider, { id: it.id, oneWay: it.one_way }));
  place(it);
}

function place(it) {
  colliders.get(it.id).pose = it;
  changed = true;
}

function remove(id) {
  world.removeCollider(colliders.get(id), false);
  colliders.delete(id);
  changed = true;
}

// Rapier's tree settles ties, and its shape depends on its past. So a changed level gets a new one.
function refresh() {
  if (!changed) return;
  changed = false;
  world.step();
  world.broadPhase.free();
  world.broadPhase = new R.BroadPhase();
  for (const collider of [...colliders.values()].sort((a, b) => a.id - b.id)) {
    collider.setTranslation(vector(collider.pose.position));
    collider.setRotation(rotation(collider.pose.rotation));
  }
  world.step();
}

function controllerFor({ skin, max_slope, step_height, snap, response }) {
  const controller = world.createCharacterController(Math.max(skin, 1e-4));
  controller.setSlideEnabled(response === "slide");
  controller.setMaxSlopeClimbAngle((max_slope * Math.PI) / 180);
  controller.setMinSlopeSlideAngle((max_slope * Math.PI) / 180);
  if (step_height > 0) controller.enableAutostep(step_height, 0.2, false); // 0.2 m of tread
  if (snap > 0) controller.enableSnapToGround(snap);
  return controller;
}

// Rapier has no one-way colliders, so one is solid only while the mover is clear of it, and above it.
function isPassable(collider, reach) {
  const contact = collider.contactCollider(character, reach);
  return !contact || contact.distance < -1e-3 || contact.normal1.y < 0.5;
}

function step({ mover, position, wanted, bodies = [] }) {
  const setup = movers[mover];
  bodies.forEach(add);
  refresh();
  character.setShape(shapeOf(setup));
  character.setTranslation(vector(position));
  character.setRotation(rotation(setup.rotation));
  const reach = Math.hypot(...wanted) + setup.solver.skin + setup.solver.snap;
  const passable = [...colliders.values()].filter((it) => it.oneWay && isPassable(it, reach));
  const solid = passable.length > 0 ? (it) => !passable.includes(it) : undefined;

  const controller = controllerFor(setup.solver);
  controller.computeColliderMovement(character, vector(wanted), undefined, undefined, solid);
  const contacts = Array.from({ length: controller.numComputedCollisions() }, (_, i) => {
    const hit = controller.computedCollision(i);
    return {
      id: hit.collider.id,
      point: list(hit.witness1),
      normal: list(hit.normal1),
      position: plus(position, hit.translationDeltaApplied),
      remaining: list(hit.translationDeltaRemaining),
    };
  });
  const answer = {
    type: "moved",
    position: plus(position, controller.computedMovement()),
    // Rapier looks for the ground where it last met something, which for a jump by a wall is the take-off.
    grounded: controller.computedGrounded() && wanted[1] <= 0,
    contacts: contacts.filter((it) => Math.hypot(...it.normal) > 0.5),
  };
  world.removeCharacterController(controller);
  bodies.forEach((it) => remove(it.id));
  return answer;
}

const handlers = {
  hello: () => ({
    type: "hello",
    version: 1,
    name: `Rapier ${R.version()}`,
    settings: ["skin", "max_slope", "step_height", "snap", "response"],
    stateless: true,
  }),
  level(changes) {
    changes.remove?.forEach(remove);
    changes.add?.forEach(add);
    changes.place?.forEach(place);
  },
  start: (setup) => void (movers[setup.mover] = setup),
  set: (setup) => void (movers[setup.mover] = setup),
  step,
};

R.init().then(() => {
  world = new R.World(vector([0, 0, 0]));
  character = world.createCollider(R.ColliderDesc.ball(1).setEnabled(false));
  readline.createInterface({ input: process.stdin }).on("line", (line) => {
    const message = JSON.parse(line);
    let answer;
    try {
      answer = handlers[message.type](message);
    } catch (error) {
      answer = { type: "error", message: String(error) };
    }
    if (answer) process.stdout.write(JSON.stringify(answer) + "\n");
  });
});
