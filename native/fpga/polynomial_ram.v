// One polynomial, as 64 rows of four 24-bit coefficients. It reads one row and writes one in each clock.
module polynomial_ram (
    input clock,
    (* watched *) input [5:0] read_address,
    (* watched *) output reg [95:0] read_data,
    (* watched *) input write,
    (* watched *) input [5:0] write_address,
    (* watched *) input [95:0] write_data
);
  (* ram_style = "block" *) reg [95:0] rows[0:63];

  always @(posedge clock) begin
    if (write) rows[write_address] <= write_data;
    read_data <= rows[read_address];
  end
endmodule
