variable "cidr_block" {
  type = string
}

variable "zones" {
  type = list(string)
}

resource "aws_vpc" "this" {
  cidr_block = var.cidr_block
}

resource "aws_subnet" "this" {
  count = length(var.zones)

  vpc_id            = aws_vpc.this.id
  availability_zone = var.zones[count.index]
  cidr_block        = cidrsubnet(var.cidr_block, 8, count.index)
}

output "vpc_id" {
  value = assumenotnull(assumestringprefix(aws_vpc.this.id, "vpc-"))
}

output "subnet_blocks" {
  value = aws_subnet.this[*].cidr_block
}
