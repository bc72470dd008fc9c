// One sample of each stored format, as version 1 wrote it. Never change them: every release must open them.

/** Calls `twice` of src/twice.S with 21 and a file that holds 5, which returns 47. */
export const KEPT_LINK: string =
  '/workbench/?cpu=cortex-m3&work=eJxlkMHKwjAQhF9lmfNSGxEPAQ_VJ_j5j7aHpE0lkKaQRGwpfXcxBRHdy8DHLjOzC3rrTIS8LvBqMJCIod2l' +
  'h21N8Q9GMlOCRBFnn9REd297a7raFzc3auUob9Y-i6w9EZHrAgXBdA2i2YjqukihZArlNxAb0BO5UHus_M4x9n00qdDWg6FVNMcDJM5_VVVVpxPWhtEq' +
  '5yCX3OEneZwHPTpIZASGCrdXUewFOJ_ID4uGMajpMrf5G6LcZl2fT5paoA&board=stm32f207&input=%7B%7D&seed=1&at=2&v=1';

/** Calls `triple` with 14, on the AVR. */
export const KEPT_RECORD: object = {
  version: 1,
  kernel: '',
  cpu: 'avr',
  savedAt: 1798880000000,
  writer: '1-2',
  work: {
    files: [
      {
        name: 'triple.S',
        text: '.global triple\ntriple:\n    mov r18, r22\n    add r22, r18\n    add r22, r18\n    ret\n',
      },
      { name: 'data/table.bin', base64: 'AAEC' },
    ],
    call: { file: 'triple.S', symbol: 'triple', args: ['14'], maxCycles: 1000000 },
  },
};
