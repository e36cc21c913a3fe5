export function OfflineStatus() {
  return null;
}

export function UpdateOffer() {
  return null;
}
