export function AddCreatures() {
  return null;
}
