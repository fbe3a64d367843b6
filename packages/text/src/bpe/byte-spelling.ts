// GPT-2 spells each byte as one visible character. Visible Latin-1 characters stand for their own
// byte, and the other bytes take U+0100 and up in order, which makes a space Ġ and a newline Ċ.

const isVisible = (byte: number) => (byte > 0x20 && byte < 0x7f) || (byte > 0xa0 && byte !== 0xad);

function makeSpelling() {
  const codeOfByte = new Uint16Array(256);
  const byteOfCode = new Int16Array(512).fill(-1);
  for (let byte = 0, spare = 256; byte < 256; byte++) {
    codeOfByte[byte] = isVisible(byte) ? byte : spare++;
    byteOfCode[codeOfByte[byte]] = byte;
  }
  return { codeOfByte, byteOfCode };
}

const spelling = /* @__PURE__ */ makeSpelling();

/** All bytes in the order of their spelling, which is the order of their ids in GPT-2. */
export const byteAlphabet = () => [...spelling.byteOfCode].filter((byte) => byte >= 0);

export function spellBytes(bytes: Uint8Array): string {
  let token = "";
  for (const byte of bytes) token += String.fromCharCode(spelling.codeOfByte[byte]);
  return token;
}

/** Writes the bytes that `token` spells into `bytes` from `start`. False if it is no spelling of bytes. */
export function readSpelling(token: string, bytes: Uint8Array, start: number): boolean {
  const { byteOfCode } = spelling;
  for (let at = 0; at < token.length; at++) {
    const code = token.charCodeAt(at);
    if (code >= byteOfCode.length || byteOfCode[code] < 0) return false;
    bytes[start + at] = byteOfCode[code];
  }
  return true;
}
