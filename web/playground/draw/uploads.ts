/** Keeps what was uploaded for an object for as long as each frame draws that object. */
export class Uploads {
  private kept = new Map<object, { dispose(): void }>();
  private used = new Map<object, { dispose(): void }>();

  get<Uploaded extends { dispose(): void }>(key: object, upload: () => Uploaded): Uploaded {
    const uploaded = (this.used.get(key) ?? this.kept.get(key) ?? upload()) as Uploaded;
    this.kept.delete(key);
    this.used.set(key, uploaded);
    return uploaded;
  }

  endFrame(): void {
    for (const uploaded of this.kept.values()) uploaded.dispose();
    this.kept = this.used;
    this.used = new Map();
  }
}
