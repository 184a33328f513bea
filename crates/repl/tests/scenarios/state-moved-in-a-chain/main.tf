resource "terraform_data" "d" {
  count = 2
}
moved {
  from = terraform_data.c
  to   = terraform_data.d
}
moved {
  from = terraform_data.a
  to   = terraform_data.b
}
moved {
  from = terraform_data.b
  to   = terraform_data.c
}
output "o" {
  value = terraform_data.d
}
