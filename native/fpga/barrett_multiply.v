// result = a * b mod q, three clocks after a and b. All three lie in [0, q).
//
// Only a * b needs a multiplier. Barrett's two constants have so few bits set that shifts and adds do:
//   q = 2^23 - 2^13 + 1        floor(2^46 / q) = 2^23 + 2^13 + 2^3 - 1
module barrett_multiply (
    input         clock,
    input  [22:0] a,
    input  [22:0] b,
    output [22:0] result
);
  localparam [23:0] Q = 8380417;

  (* watched *) reg [45:0] product;
  (* watched *) reg [22:0] quotient;
  (* watched *) reg [23:0] remainder;
  reg [23:0] product_low;

  // The estimate falls short of product / q by less than 0.51 for the 22 bits dropped here, 0.01 for the constant's
  // fraction, and 1 for the bits dropped below. The remainder is thus below 1.52 q, and 24 bits hold it.
  wire [46:0] high = {23'd0, product[45:22]};
  /* verilator lint_off UNUSEDSIGNAL */
  wire [46:0] estimate = (high << 23) + (high << 13) + (high << 3) - high;
  /* verilator lint_on UNUSEDSIGNAL */

  wire [23:0] k = {1'b0, quotient};
  wire [23:0] multiple = (k << 23) - (k << 13) + k;

  always @(posedge clock) begin
    product <= a * b;

    quotient <= estimate[46:24];
    product_low <= product[23:0];

    remainder <= product_low - multiple;
  end

  wire [23:0] excess = remainder - Q;
  assign result = excess[23] ? remainder[22:0] : excess[22:0];
endmodule
