// One butterfly a clock, each ready four clocks later. Every value lies in [0, q).
//
//   forward (Cooley-Tukey)      top + twiddle * bottom     top - twiddle * bottom
//   inverse (Gentleman-Sande)   (top + bottom) / 2         twiddle * (bottom - top) / 2
//
// Eight layers of halving divide by 256, so the inverse transform needs no pass to scale its result.
module butterfly (
    input clock,
    input inverse,
    (* watched *) input [22:0] top,
    (* watched *) input [22:0] bottom,
    (* watched *) input [22:0] twiddle,
    (* watched *) output reg [22:0] top_out,
    (* watched *) output reg [22:0] bottom_out
);
  localparam [22:0] Q = 8380417;

  function [22:0] subtract(input [22:0] x, input [22:0] y);
    reg [23:0] difference;
    begin
      difference = {1'b0, x} - {1'b0, y};
      subtract = difference[22:0] + (difference[23] ? Q : 23'd0);
    end
  endfunction

  // q - y may be q itself, and x - q then wraps back to x.
  function [22:0] add(input [22:0] x, input [22:0] y);
    add = subtract(x, Q - y);
  endfunction

  // An odd x becomes (x + q) / 2.
  function [22:0] halve(input [22:0] x);
    halve = (x >> 1) + (x[0] ? (Q >> 1) + 23'd1 : 23'd0);
  endfunction

  wire [22:0] product;
  barrett_multiply multiplier (
      .clock (clock),
      .a     (inverse ? subtract(bottom, top) : bottom),
      .b     (twiddle),
      .result(product)
  );

  // The top waits for the product.
  reg [22:0] top_1, top_2, top_3;

  always @(posedge clock) begin
    top_1 <= inverse ? add(top, bottom) : top;
    top_2 <= top_1;
    top_3 <= top_2;
    top_out <= inverse ? halve(top_3) : add(top_3, product);
    bottom_out <= inverse ? halve(product) : subtract(top_3, product);
  end
endmodule
