variable "network" {
  type = object({ id = string, gateway = string, name = string })
}

module "logs" {
  source = "./logs"
  vpc_id = var.network.id
}
