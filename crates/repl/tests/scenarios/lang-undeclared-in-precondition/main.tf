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
  lifecycle {
    precondition {
      condition     = terraform_data.nope.id == 1
      error_message = "No."
    }
  }
}
