resource "terraform_data" "b" {}
output "id" {
  value = terraform_data.b.id
}
