resource "terraform_data" "a" {
  count = 2
}
resource "terraform_data" "b" {}
resource "terraform_data" "c" {
  for_each = { k = 1 }
}
resource "terraform_data" "d" {
  lifecycle {
    enabled = true
  }
}
resource "terraform_data" "e" {
  for_each = { "0" = 1 }
}
output "o" {
  value = [terraform_data.a, terraform_data.b, terraform_data.c, terraform_data.d, terraform_data.e]
}
