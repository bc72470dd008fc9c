// The unit with a RAM for each of its three operands, and a port through which a host fills them and reads a.
module poly_system (
    input clock,
    input reset,
    input start,
    input [2:0] operation,
    output busy,

    // For use while the unit is idle. Bits 0, 1 and 2 of host_write store host_data in a, b and c.
    input  [ 5:0] host_row,
    input  [ 2:0] host_write,
    input  [95:0] host_data,
    // Row host_row of a, a clock later.
    output [95:0] a
);
  wire write;
  wire [5:0] row, a_address, write_address;
  wire [95:0] b, c, write_data;

  poly_arith unit (
      .clock        (clock),
      .reset        (reset),
      .start        (start),
      .operation    (operation),
      .busy         (busy),
      .idle_row     (host_row),
      .a_address    (a_address),
      .a            (a),
      .row          (row),
      .b            (b),
      .c            (c),
      .write        (write),
      .write_address(write_address),
      .write_data   (write_data)
  );

  polynomial_ram ram_a (
      .clock        (clock),
      .read_address (a_address),
      .read_data    (a),
      .write        (write || host_write[0]),
      .write_address(busy ? write_address : a_address),
      .write_data   (busy ? write_data : host_data)
  );

  polynomial_ram ram_b (
      .clock        (clock),
      .read_address (row),
      .read_data    (b),
      .write        (host_write[1]),
      .write_address(host_row),
      .write_data   (host_data)
  );

  polynomial_ram ram_c (
      .clock        (clock),
      .read_address (row),
      .read_data    (c),
      .write        (host_write[2]),
      .write_address(host_row),
      .write_data   (host_data)
  );
endmodule
