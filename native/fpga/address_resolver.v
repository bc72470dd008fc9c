// Where a row of a polynomial really is (bng21, Algorithm 4).
//
// A transform writes each row back to where one was just read, which leaves the three base-4 digits of every address
// rotated: to the right by the forward transform, and to the left by the inverse. Rotating addresses in the same way
// costs no clock, where moving the rows back would cost 64.
module address_resolver (
    // How many places to the right: 0, 1 or 2.
    input  [1:0] rotation,
    input  [5:0] row,
    output [5:0] address
);
  assign address = rotation == 1 ? {row[1:0], row[5:2]} : rotation == 2 ? {row[3:0], row[5:4]} : row;
endmodule
