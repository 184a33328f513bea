resource "terraform_data" "b" {
  count = 1
}
resource "terraform_data" "c" {
  for_each = toset(["y", "z"])
}
module "m" {
  source = "./m"
  count  = 1
}
output "o" {
  value = [terraform_data.b, terraform_data.c]
}
