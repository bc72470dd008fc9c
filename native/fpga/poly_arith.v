// The polynomial arithmetic unit of bng21, section IV-A: four butterflies, which take four coefficients in each clock.
//
//   forward     RAM -> transposer -> two butterflies -> two butterflies -> RAM     4 passes of 64 rows
//   inverse     RAM -> two butterflies -> two butterflies -> transposer -> RAM     4 passes of 64 rows
//   pointwise   RAM -> four butterflies side by side -> RAM                        1 pass
//
// The result replaces a. Nothing here waits or chooses by a coefficient, so every input takes the same clocks.
module poly_arith (
    input clock,
    input reset,
    input start,
    input [2:0] operation,
    output reg busy,

    // While the unit is idle, this row of a is the one at a_address.
    input  [ 5:0] idle_row,
    output [ 5:0] a_address,
    input  [95:0] a,
    // b and c are in their natural order.
    (* watched *) output [5:0] row,
    /* verilator lint_off UNUSEDSIGNAL */
    input  [95:0] b,
    input  [95:0] c,
    /* verilator lint_on UNUSEDSIGNAL */

    output        write,
    output [ 5:0] write_address,
    output [95:0] write_data
);
  // a becomes: its transform, its inverse transform, a * b, a + b * c, a + b, a - b.
  localparam [2:0] NTT = 0, INVERSE_NTT = 1, MULTIPLY = 2, ACCUMULATE = 3, ADD = 4, SUBTRACT = 5;
  // The clocks that each part takes.
  localparam [8:0] READ = 1, TRANSPOSE = 4, BUTTERFLY = 4;
  localparam [8:0] TRANSFORM_DEPTH = READ + TRANSPOSE + 2 * BUTTERFLY, POINTWISE_DEPTH = READ + BUTTERFLY;

  // ---- Control. Step n is read when the count is n, and reaches each part a fixed number of clocks later.

  reg [2:0] current;
  (* watched *) reg [8:0] count;
  (* watched *) reg [1:0] rotation;

  wire inverse = current == INVERSE_NTT;
  wire transform = current == NTT || inverse;
  (* watched *) wire [8:0] steps = transform ? 256 : 64;
  (* watched *) wire [8:0] depth = transform ? TRANSFORM_DEPTH : POINTWISE_DEPTH;
  (* watched *) wire [7:0] to_transposer = inverse ? READ[7:0] + 2 * BUTTERFLY[7:0] : READ[7:0];
  (* watched *) wire [7:0] to_first_column = current == NTT ? READ[7:0] + TRANSPOSE[7:0] : READ[7:0];
  (* watched *) wire [7:0] to_second_column = transform ? to_first_column + BUTTERFLY[7:0] : READ[7:0];

  always @(posedge clock) begin
    count <= busy ? count + 1 : 0;
    if (reset) begin
      busy <= 0;
      rotation <= 0;
    end else if (!busy) begin
      busy <= start;
      current <= operation;
    end else if (count == steps + depth - 1) begin
      busy <= 0;
      if (current == NTT) rotation <= rotation == 2 ? 0 : rotation + 1;
      if (inverse) rotation <= rotation == 0 ? 2 : rotation - 1;
    end
  end

  // ---- Addresses. Each waits in a FIFO until its step's result is written there.

  wire [5:0] transform_row;
  row_order order (
      .inverse(inverse),
      .step   (count[7:0]),
      .row    (transform_row)
  );
  assign row = !busy ? idle_row : transform ? transform_row : count[5:0];

  address_resolver resolver (
      .rotation(rotation),
      .row     (row),
      .address (a_address)
  );

  (* watched *) reg [6*TRANSFORM_DEPTH-1:0] address_fifo;
  always @(posedge clock) address_fifo <= {address_fifo[6*TRANSFORM_DEPTH-7:0], a_address};

  assign write = busy && count >= depth;
  assign write_address = transform ? address_fifo[6*TRANSFORM_DEPTH-1-:6] : address_fifo[6*POINTWISE_DEPTH-1-:6];

  // ---- Data. Butterflies 0 and 1 are the first column, and 2 and 3 the second.

  wire [23:0] top_out[0:3], bottom_out[0:3];
  wire [95:0] transposed, pointwise;

  /* verilator lint_off UNUSEDSIGNAL */
  wire [7:0] transposer_step = count[7:0] - to_transposer;
  /* verilator lint_on UNUSEDSIGNAL */
  transposer fifos (
      .clock   (clock),
      .sideways(transposer_step[2]),
      .in      (inverse ? {bottom_out[3], bottom_out[2], top_out[3], top_out[2]} : a),
      .out     (transposed)
  );

  // The forward transform first pairs lanes that are two apart, and the inverse first pairs neighbours.
  /* verilator lint_off UNUSEDSIGNAL */
  wire [95:0] tops = {bottom_out[0], top_out[0], inverse ? {a[71:48], a[23:0]} : transposed[47:0]};
  wire [95:0] bottoms = {bottom_out[1], top_out[1], inverse ? {a[95:72], a[47:24]} : transposed[95:48]};
  /* verilator lint_on UNUSEDSIGNAL */

  genvar i;
  generate
    for (i = 0; i < 4; i = i + 1) begin : lane
      wire [22:0] zeta;
      twiddle_order #(
          .COLUMN(i >= 2),
          .ROW   (i % 2 == 1)
      ) twiddles (
          .clock  (clock),
          .inverse(inverse),
          .step   (count[7:0] + 8'd1 - (i < 2 ? to_first_column : to_second_column)),
          .twiddle(zeta)
      );

      // Every pointwise operation is half of a forward butterfly: top + factor * b, or top - factor * b.
      wire [22:0] top = current == MULTIPLY ? 23'd0 : a[24*i+:23];
      wire [22:0] multiplicand = current == ACCUMULATE ? c[24*i+:23] : a[24*i+:23];
      wire [22:0] factor = current == ADD || current == SUBTRACT ? 23'd1 : multiplicand;

      wire [22:0] sum, difference;
      butterfly butterfly (
          .clock     (clock),
          .inverse   (inverse),
          .top       (transform ? tops[24*i+:23] : top),
          .bottom    (transform ? bottoms[24*i+:23] : b[24*i+:23]),
          .twiddle   (transform ? zeta : factor),
          .top_out   (sum),
          .bottom_out(difference)
      );
      assign top_out[i] = {1'b0, sum};
      assign bottom_out[i] = {1'b0, difference};
      assign pointwise[24*i+:24] = current == SUBTRACT ? bottom_out[i] : top_out[i];
    end
  endgenerate

  wire [95:0] forward = {bottom_out[3], top_out[3], bottom_out[2], top_out[2]};
  assign write_data = !transform ? pointwise : inverse ? transposed : forward;
endmodule
