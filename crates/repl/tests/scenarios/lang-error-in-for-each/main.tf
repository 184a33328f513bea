variable "n" {
  default = 1
}
variable "s" {
  default = "z"
}
locals {
  m = { a = 1 }
}
resource "terraform_data" "r" {}
resource "terraform_data" "a" {
  for_each = local.m[var.s]
}
