resource "terraform_data" "vpc" {
  input = "vpc-1"
}

resource "terraform_data" "gateway" {}

output "id" {
  value = terraform_data.vpc.output
}

output "gateway" {
  value = terraform_data.gateway.id
}
