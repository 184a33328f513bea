variable "size" {
  default = 11
}

resource "aws_eip" "nat" {
  count = var.size
}

output "addresses" {
  value = aws_eip.nat[*].id
}

output "gateway" {
  value = { id = "gw-1" }
}
