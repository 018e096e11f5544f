import { say } from './index.ts';
import type { Message } from './message.ts';

export function formatDuration(ms: number): Message {
  const inSeconds = (seconds: string | number) => say.amount.seconds({ seconds });
  const whole = Math.round(ms / 1000);
  if (ms < 9950) return inSeconds((ms / 1000).toFixed(1));
  if (whole < 60) return inSeconds(whole);
  const [hours, minutes, seconds] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60];
  return hours === 0
    ? say.amount.minutesAndSeconds({ minutes, seconds })
    : say.amount.hoursAndMinutes({ hours, minutes });
}
