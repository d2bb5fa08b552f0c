/** In local time, as 2026-01-31 14:05. */
export const formatTime = (iso: string): string => new Date(iso).toLocaleString("sv").slice(0, 16)
