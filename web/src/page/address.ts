// The query in the page's address. It is in the fragment, which browsers send to no server.

export function queryInAddress(): string | undefined {
  return new URLSearchParams(location.hash.slice(1)).get('q')?.replace(/\r\n?/g, '\n');
}

export function addressOf(query: string): string {
  const url = new URL(location.href);
  // This encoder, unlike encodeURIComponent, accepts half of a surrogate pair.
  url.hash = new URLSearchParams({ q: query }).toString().replaceAll('+', '%20');
  return url.href;
}

export function clearAddress(): void {
  history.replaceState(null, '', location.pathname + location.search);
}
