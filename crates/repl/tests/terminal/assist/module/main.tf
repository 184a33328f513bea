variable "region" {
  default = "eu-west-1"
}

variable "login" {
  sensitive = true
  default   = { user = "root", file = "policies/" }
}

variable "servers" {
  type = list(object({ host = string, port = number }))
}

locals {
  tags  = { Name = "web", Namespace = "shop", "cost centre" = 7 }
  zones = [{ name = "a", size = 1 }, { name = "b", size = 2 }]
}

resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_subnet" "each" {
  for_each = { public = { bits = 4 }, private = { bits = 8 } }
  vpc_id   = aws_vpc.main.id
}

data "aws_ami" "base" {
  most_recent = true
}

module "net" {
  source = "./net"
}

module "copies" {
  source = "./net"
  count  = 2
}
