resource "terraform_data" "f" {
  input = true
}

resource "terraform_data" "a" {}

locals {
  key = terraform_data.f.output ? terraform_data.a.id : null
}

resource "terraform_data" "x" {
  count = local.key != null ? 1 : 0
}
