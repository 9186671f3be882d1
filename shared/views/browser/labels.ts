/** Fits users' labels, in any script, to the room beside a chart. */
export const FONT_SIZE = 12;

const ruler = document.createElement('canvas').getContext('2d');
if (ruler) ruler.font = `${FONT_SIZE}px ${getComputedStyle(document.body).fontFamily}`;

export const widthOf = (text: string): number => ruler?.measureText(text).width ?? 0;

/** The longest start of the text that fits. */
function fittingStart(text: string, room: number): string {
  let start = '';
  for (const letter of text) {
    if (widthOf(start + letter) > room) break;
    start += letter;
  }
  return start;
}

export function shortened(text: string, room: number): string {
  return widthOf(text) <= room ? text : `${fittingStart(text, room - FONT_SIZE)}…`;
}

/** On one line or two, broken between words where it has any. */
export function wrapped(text: string, room: number): string {
  if (widthOf(text) <= room) return text;
  const start = fittingStart(text, room);
  const first = /^.+[\s_-]/.exec(start)?.[0] ?? start;
  return `${first.trimEnd()}\n${shortened(text.slice(first.length), room)}`;
}
