const [WIDTH, STEP_MS, END_MS] = [960, 900, 2500];

/** The frames of a play as one animated WebP, which needs no video encoder and no player. */
export async function recordingOf(frames: string[]): Promise<Buffer> {
  const { default: sharp } = await import('sharp');
  const images = await Promise.all(frames.map((frame) => sharp(Buffer.from(frame, 'base64')).resize(WIDTH).toBuffer()));
  const delay = frames.map((_, index) => (index === frames.length - 1 ? END_MS : STEP_MS));
  return sharp(images, { join: { animated: true } })
    .webp({ delay, effort: 0 })
    .toBuffer();
}
