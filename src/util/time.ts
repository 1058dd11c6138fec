/** A moment on this machine's clock. `zone` is `UTC`, `UTC+2` or `UTC-3:30`. */
export function localTime(at: number): { day: string; time: string; zone: string } {
  const ahead = -Math.round(new Date(at).getTimezoneOffset());
  const [day = "", time = ""] = new Date(at + ahead * 60_000).toISOString().split("T");
  const [hours, minutes] = [Math.floor(Math.abs(ahead) / 60), Math.abs(ahead) % 60];
  const offset = `${ahead < 0 ? "-" : "+"}${hours}${minutes === 0 ? "" : `:${minutes}`}`;
  return { day, time: time.slice(0, 8), zone: ahead === 0 ? "UTC" : `UTC${offset}` };
}
