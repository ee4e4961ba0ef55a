// Which way is up in a phone's picture, by its gravity sensor.

const STEEPEST = 75; // degrees; past this it is not looking at a table
const radians = (degrees) => (degrees * Math.PI) / 180;
let tilt = null;

export function senseGravity() {
  addEventListener("deviceorientation", ({ beta, gamma }) => (tilt = beta === null ? null : [radians(beta), radians(gamma)]));
  // Safari asks its user first, and only after a tap.
  addEventListener("click", () => globalThis.DeviceOrientationEvent?.requestPermission?.().catch(() => {}), { once: true });
}

// The degrees by which up leans to the picture's right and bottom, or nothing where that is not known.
export function lean() {
  if (!tilt) return {};
  const [beta, gamma] = tilt;
  // In the device's own axes: to its right, to its top, and out of its screen.
  const [x, y, z] = [-Math.cos(beta) * Math.sin(gamma), Math.sin(beta), Math.cos(beta) * Math.cos(gamma)];
  const turn = radians(screen.orientation?.angle ?? 0); // the picture turns with the screen
  const [right, top] = [x * Math.cos(turn) - y * Math.sin(turn), x * Math.sin(turn) + y * Math.cos(turn)];
  const slant = (Math.acos(Math.min(1, Math.abs(z))) * 180) / Math.PI;
  if (slant > STEEPEST) return {};
  // With the screen down it is the front camera that sees the table, and its right is the screen's left.
  const scale = slant / (Math.hypot(x, y) || 1);
  return { lean_x: (Math.sign(z) * right * scale).toFixed(1), lean_y: (-top * scale).toFixed(1) };
}
