// Four FIFOs of four coefficients. Four rows go in, and four clocks later their four columns come out.
//
// The cells shift down for four clocks and left for the next four. What entered as rows thus leaves as columns, while
// the next four rows take its place, so the stream never pauses.
module transposer (
    input clock,
    (* watched *) input sideways,
    (* watched *) input [95:0] in,
    (* watched *) output [95:0] out
);
  // Cell (i, j) is coefficient 4i + j. Row 0 is the lowest, and column 0 the leftmost.
  (* watched *) reg [383:0] cells;
  wire [383:0] shifted_down = {in, cells[383:96]};
  wire [383:0] shifted_left;
  wire [95:0] left_column;

  genvar i;
  generate
    for (i = 0; i < 4; i = i + 1) begin : fifo
      assign shifted_left[96*i+:96] = {in[24*i+:24], cells[96*i+24+:72]};
      assign left_column[24*i+:24]  = cells[96*i+:24];
    end
  endgenerate

  always @(posedge clock) cells <= sideways ? shifted_left : shifted_down;

  assign out = sideways ? left_column : cells[95:0];
endmodule
