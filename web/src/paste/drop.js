/**
 * The handlers that make an element take a dropped file. Dropped text is left to the field under it.
 * @param {(file: File) => void} onFile
 */
export function fileDrop(onFile) {
  return {
    /** @param {DragEvent} event */
    onDragOver(event) {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    },
    /** @param {DragEvent} event */
    onDrop(event) {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      event.stopPropagation();
      onFile(file);
    },
  };
}
