variable "v" {
  type    = set(number)
  default = [1]
}
resource "terraform_data" "a" {
  for_each = var.v
}
output "o" {
  value = 1 + "x"
}
