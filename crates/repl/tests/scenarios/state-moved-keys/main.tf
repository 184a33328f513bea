resource "terraform_data" "a" {
  for_each = { x = 1, y = 2, z = 3 }
}
resource "terraform_data" "b" {
  for_each = { k = 1 }
}
resource "terraform_data" "c" {}
moved {
  from = terraform_data.a[0]
  to   = terraform_data.a["x"]
}
moved {
  from = terraform_data.a[1]
  to   = terraform_data.a["y"]
}
moved {
  from = terraform_data.b
  to   = terraform_data.b["k"]
}
moved {
  from = terraform_data.c["k"]
  to   = terraform_data.c
}
output "o" {
  value = [terraform_data.a, terraform_data.b, terraform_data.c]
}
