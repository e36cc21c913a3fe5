export function FightView() {
  return null;
}
