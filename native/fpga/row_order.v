// Which row a transform reads at each of its 256 steps: four passes of 64, and two layers in each pass.
//
// Write a coefficient's index in base 4 as d3 d2 d1 d0. At first its row is (d3, d2, d1) and its lane is d0. Two layers
// combine four coefficients that differ in one digit, which must therefore be the lane. The transposer trades the lane
// for the digit of the row that counts fastest, here in brackets:
//
//   pass    forward: trade, then combine       inverse: combine, then trade
//    0      ([d3], d2,  d1 )  lane d0          ( d3,  d2, [d1])  lane d0
//    1      ( d0, [d2], d1 )  lane d3          ( d3, [d2], d0 )  lane d1
//    2      ( d0,  d3, [d1])  lane d2          ([d3], d1,  d0 )  lane d2
//    3      ([d0], d3,  d2 )  lane d1          ( d2,  d1, [d0])  lane d3
//   after   ( d1,  d3,  d2 )  lane d0          ( d2,  d1,  d3 )  lane d0
//
// The digit that the next pass trades counts second fastest. A row that one pass reads at step a + 4b + 16c is then
// read by the next at 64 + b + 4c + 16a, at least 19 steps later. It is back in the RAM after 14, so no pass waits.
module row_order (
    input inverse,
    input [7:0] step,
    output reg [5:0] row
);
  wire [1:0] pass = step[7:6], slow = step[5:4], middle = step[3:2], fast = step[1:0];

  always @* begin
    case (pass)
      1: row = inverse ? {middle, fast, slow} : {slow, fast, middle};
      2: row = inverse ? {fast, slow, middle} : {middle, slow, fast};
      default: row = inverse ? {slow, middle, fast} : {fast, middle, slow};
    endcase
  end
endmodule
