export function OddsView() {
  return null;
}
