locals {
  a      = 1.50000000000000000001 # exact
  longer = -1e400 + b[0].c-d      # signs

  # A value of several lines breaks the column.
  tags = merge(x, {
    Name  = "n-${lower(y)}"
    "k 2" = [for k, v in [1] : !v ? {} : { z = v }]
  })
  text = <<-EOT
     kept   as ${it}
       is
     EOT
  call = provider::a::b(c...)
}
