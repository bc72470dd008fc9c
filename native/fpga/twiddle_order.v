// The twiddle that one butterfly of the 2 x 2 needs for a step, a clock after it is asked for.
module twiddle_order #(
    parameter [0:0] COLUMN = 0,
    parameter [0:0] ROW = 0
) (
    input clock,
    input inverse,
    input [7:0] step,
    output reg [22:0] twiddle
);
  wire [1:0] pass = step[7:6], slow = step[5:4], middle = step[3:2], fast = step[1:0];

  // A one, and then the digits above the lane's, which row_order.v shows. The inverse of a twiddle is minus the one
  // at the mirrored place in its layer, and the butterfly supplies the sign.
  reg [6:0] block;
  always @* begin
    case (pass)
      0: block = inverse ? {1'd1, ~slow, ~middle, ~fast} : 7'd1;
      1: block = inverse ? {3'd1, ~middle, ~fast} : {5'd1, fast};
      2: block = inverse ? {5'd1, ~fast} : {3'd1, slow, fast};
      3: block = inverse ? 7'd1 : {1'd1, middle, slow, fast};
    endcase
  end

  // One layer of the two has a twiddle for the whole block, and the other has one for each half.
  wire [22:0] zeta;
  twiddle_rom rom (
      .index(COLUMN == inverse ? {1'b0, block} : {block, ROW ^ inverse}),
      .zeta (zeta)
  );

  always @(posedge clock) twiddle <= zeta;
endmodule
