// The terms that lessons link to, by topic. A link names one in lower case, with hyphens for its spaces.

export const GLOSSARY: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  'The schemes': {
    Attempt:
      'One round of signing: a fresh mask, a challenge, a response, and tests that may reject them. A signer ' +
      'repeats until one passes.',
    Challenge:
      'The polynomial c that a signer gets by hashing the message with its commitment. A few dozen of its ' +
      'coefficients are 1 or −1, and the rest are 0.',
    Coefficient:
      'One of the numbers that make up a polynomial. In memory, a polynomial is the array of its coefficients.',
    'Hash function': 'A function that turns any bytes into bytes that look random, and that nobody can run backwards.',
    Keccak: 'The permutation of 1,600 bits inside SHA-3 and SHAKE. It has 24 rounds of five steps: θ, ρ, π, χ and ι.',
    Lane: 'One of the 25 words of 64 bits in Keccak’s state, which are arranged five by five.',
    Lattice:
      'All the sums of whole multiples of some vectors: a regular grid in many dimensions. Finding the grid point ' +
      'nearest to a given point is believed to be hard, even for a quantum computer.',
    'ML-DSA':
      'The lattice signature scheme of the standard FIPS 204, called Dilithium before that. Its modulus is ' +
      '8,380,417, and its three sizes are ML-DSA-44, -65 and -87.',
    'ML-KEM':
      'The lattice scheme for agreeing on a key of the standard FIPS 203, called Kyber before that. Its modulus is ' +
      '3,329.',
    Saber: 'A lattice scheme for agreeing on a key, whose modulus is a power of two. It was not standardised.',
    Seed: 'A short string from which a long one that looks random can be made again at will.',
    SHAKE: 'A hash function of the SHA-3 family that gives as many bytes as you ask for.',
  },
  'The machines': {
    Assembly: 'A program written as the processor’s own instructions, one to a line. An assembler turns it into bytes.',
    AVR: 'A family of 8-bit microcontrollers, known from the Arduino Uno. It has 32 registers of one byte each.',
    Branch: 'An instruction that goes on somewhere other than the next line, often only if a condition holds.',
    'Calling convention':
      'The rules between a function and its caller: where arguments and results are, and which registers the ' +
      'function must leave as it found them.',
    Carry:
      'The bit that overflows from an addition. The processor keeps it in a flag, for the next addition to take in.',
    'Constant time':
      'Of code whose branches, addresses and instruction timings do not depend on any secret. Its time may still ' +
      'depend on public data.',
    Contract:
      'What a function takes and gives: each value’s register, its range, and whether it is secret. Here it is ' +
      'written in comments above the function.',
    'Cortex-M':
      'Arm’s family of 32-bit microcontroller cores. The Cortex-M3 is the one that these lessons mostly use. The ' +
      'Cortex-M4 has a faster multiplier.',
    'Critical path':
      'The chain of tasks, each waiting for the one before, that decides how long a whole job takes. Speeding up ' +
      'anything else saves nothing.',
    Cycle: 'One tick of the processor’s clock. A simple instruction takes one.',
    Flash: 'The memory that holds a microcontroller’s code and constant tables. A running program only reads it.',
    FPGA: 'A field-programmable gate array: a chip of small logic parts, multipliers and memories that its user wires up.',
    Kernel:
      'A small function in which a program spends much of its time, and which is therefore worth writing with care.',
    'Long multiply':
      'An instruction, such as smull, that gives all 64 bits of the product of two words. On the Cortex-M3 its time ' +
      'depends on its operands.',
    Macro:
      'A named piece of assembly that the assembler copies in wherever the name is used. Unlike a function, it ' +
      'costs no call.',
    Par: 'The cycles that our solution to an exercise takes on its slowest input. You may beat it.',
    Pipeline: 'Work in stages that overlap, as when one instruction’s last step runs beside the next one’s first.',
    RAM:
      'The memory that holds a program’s variables and its stack. A microcontroller has a few kilobytes to a few ' +
      'hundred.',
    Register: 'One of the few variables inside the processor. Arithmetic works only on these.',
    'Register pressure':
      'Having more values to keep at hand than there are registers, so that some must wait in memory.',
    Stack: 'The part of RAM where functions keep their local arrays and the registers that they have borrowed.',
    Thumb: 'The instruction set of the Cortex-M.',
    Verilog:
      'A language that describes a circuit: its registers, and what each takes on at the next tick of the clock.',
    Word: 'As many bits as a Cortex-M register holds: 32. Read with a sign, a word runs from −2³¹ to 2³¹ − 1.',
  },
  'The arithmetic': {
    'Barrett multiplication':
      'Reducing a·b by estimating the quotient a·b/q with a prepared constant, and taking away that many q.',
    Butterfly: 'The step that turns two coefficients, top and bottom, into top + w·bottom and top − w·bottom.',
    Centred: 'Of a residue: represented by the number nearest to zero, between −q/2 and q/2.',
    'Chinese remainder theorem':
      'The CRT: remainders modulo several moduli with no common factor fix the remainder modulo their product. It ' +
      'holds for polynomials too.',
    'Fermat prime': 'A prime that is one more than a power of two, such as 17, 257 or 65,537.',
    Layer: 'One round of butterflies in a transform, which touches every coefficient once.',
    'Lazy reduction': 'Leaving values unreduced for as long as they provably fit their words.',
    'Montgomery multiplication':
      'Reducing a product by adding the multiple of q that makes it divisible by a power of two, R, and dividing by ' +
      'R. The result carries a factor of 1/R.',
    NTT:
      'The number-theoretic transform. It turns a polynomial’s coefficients into its values at roots of unity ' +
      'modulo q, where a product is taken value by value.',
    Nussbaumer:
      'A transform whose root of unity is a variable rather than a number, so that multiplying by it only moves ' +
      'coefficients and changes signs.',
    Pass:
      'One trip of all the coefficients from memory to registers and back. A pass that does several layers is said ' +
      'to merge them.',
    'Plantard multiplication': 'Reducing a·b by finding the part of a·b/q after the point, and multiplying that by q.',
    Reduction: 'Replacing a number by a smaller one that is congruent to it modulo q.',
    'Root of unity':
      'A number of which some power is 1. Modulo 17, 2 is an eighth root of unity: 2⁸ is 1, and no smaller power ' +
      'is.',
    Schoolbook:
      'Multiplying two polynomials by multiplying every coefficient of one with every coefficient of the other.',
    'Toeplitz matrix':
      'A matrix that is constant along each diagonal. Multiplying by a polynomial modulo xⁿ + 1 is such a matrix.',
    Toom:
      'Multiplying polynomials by cutting them into blocks, evaluating at a few small points, multiplying the ' +
      'values and solving for the product. Karatsuba’s method is the smallest case.',
    'Twiddle factor': 'The constant w by which a butterfly multiplies. It is a power of a root of unity.',
  },
};
