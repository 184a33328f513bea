variable "vpc_id" {
  type    = string
  default = null
}

resource "terraform_data" "flow" {
  count = var.vpc_id == null ? 0 : 1
}
